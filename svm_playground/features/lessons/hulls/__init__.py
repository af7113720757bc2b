"""The SVM as the gap between two convex hulls, for the lessons Margin and Soft margin."""
