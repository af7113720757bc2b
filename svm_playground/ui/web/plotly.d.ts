// server/web_files.py serves plotly's own file under this name. It sets the global `Plotly`.
export {};
