"""The course as static files that run in the browser."""
