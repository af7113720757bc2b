"""The Streamlit side: controls, a visitor's state, and the canvas."""
