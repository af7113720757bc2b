"""The usual way to draw an SVM in Streamlit: scikit-learn, a 500 x 500 grid and st.plotly_chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.preprocessing import scale
from sklearn.svm import SVC

X, y = make_moons(200, noise=0.2, random_state=42)
X = scale(X)
model = SVC(gamma=st.slider("gamma", 0.5, 2.0, 0.8, 0.02)).fit(X[:150], y[:150])
ticks = np.linspace(-3, 3, 500)
f = model.decision_function(np.dstack(np.meshgrid(ticks, ticks)).reshape(-1, 2)).reshape(500, 500)
heatmap = go.Heatmap(x=ticks, y=ticks, z=f)
points = go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker_color=y)
st.plotly_chart(go.Figure([heatmap, points]), key="picture")
