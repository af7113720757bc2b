"""The film of a lift: points rise into three features, and a plane cuts them."""
