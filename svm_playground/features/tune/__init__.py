"""The page Tune: choosing settings by cross-validation."""
