"""What all visitors share: processor time, memory, and the connection to Streamlit."""
