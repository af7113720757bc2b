"""AppTest cannot run an `st.App`, so it runs this script, which calls the app's `main`."""

from app import main

main()
