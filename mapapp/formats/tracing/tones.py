"""Turns any picture into greys, and tells a painted map from a drawn one."""

import numpy as np
from PIL import Image, ImageFilter

_GLANCE = 800  # pixels
_DULLEST_PAPER = 185
_MOST_COLOUR = 75  # between the red, green and blue of parchment


def in_grey(picture: Image.Image) -> Image.Image:
    """What is transparent becomes white paper."""
    if picture.mode.startswith("I;16"):
        return Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture.convert("L")
    grey, opacity = picture.convert("RGBA").convert("LA").split()
    return Image.composite(grey, Image.new("L", picture.size, 255), opacity)


def paper_tone(grey: Image.Image) -> int:
    """Gives the lightest grey of which there is a fair amount."""
    counts = np.array(grey.resize(_glance_size(grey), Image.Resampling.NEAREST).histogram())
    nearby = np.convolve(counts, np.ones(9), "same")
    lightest = int(np.flatnonzero(nearby >= 0.015 * counts.sum())[-1])
    first = max(0, lightest - 20)
    return first + int(np.argmax(counts[first : lightest + 5]))


def is_painted(picture: Image.Image, grey: Image.Image) -> bool:
    """A drawing is pale paper, thin lines and perhaps one fill. A painting is dull, gaudy or mottled."""
    size, paper = _glance_size(grey), paper_tone(grey)
    small = grey.resize(size, Image.Resampling.BOX)
    ground = np.asarray(small.filter(ImageFilter.MaxFilter(5)))  # this has no thin lines
    if paper < _DULLEST_PAPER:
        return bool(np.mean(np.abs(ground.astype(int) - paper) < 20) < 0.75)
    deep = ground < paper - 50
    commonest = np.convolve(np.bincount(ground[deep], minlength=256), np.ones(25), "same").max()
    colours = np.asarray(picture.resize(size, Image.Resampling.NEAREST).convert("RGB"))[~deep]
    gaudy = len(colours) > 0 and np.median(np.ptp(colours, axis=1)) > _MOST_COLOUR
    return bool(gaudy or (deep.mean() > 0.2 and commonest < 0.45 * deep.sum()))


def _glance_size(grey: Image.Image) -> tuple[int, int]:
    shrink = max(1.0, max(grey.size) / _GLANCE)
    return max(1, round(grey.width / shrink)), max(1, round(grey.height / shrink))
