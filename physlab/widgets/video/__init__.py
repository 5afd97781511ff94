"""From a clip to its fit, for lesson 07."""

from .lab import VideoLab

__all__ = ["VideoLab"]
