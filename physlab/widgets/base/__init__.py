"""What the views are built from: controls, slider figures and the live canvas."""
