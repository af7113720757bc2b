# See docs/hosting.md, under "Run in a container".
FROM python:3.13-slim
COPY . /source
RUN pip install --no-cache-dir /source && useradd --create-home svm
USER svm
WORKDIR /home/svm
ENV NUMBA_CACHE_DIR=/home/svm/compiled
RUN python -m svm_core.warm_up
EXPOSE 8501
ENTRYPOINT ["svm-playground", "--host", "0.0.0.0", "--port", "8501", "--no-browser"]
