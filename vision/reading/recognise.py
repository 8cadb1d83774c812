"""From a rough patch to the sticker in it: find its pose, and let the pose and the name improve each other.

A patch is an outline that may hold a sticker, and a pose says where its 21×21 modules lie. All our stickers share their
corner squares and some more modules, so a pose can be fitted before the name is known; the fit's likeness is its
correlation. The modules are then sampled and compared with the codebook, whose proof for a name is in standard
deviations of chance. If no name is clear yet, the likeliest names give a fuller template, that gives a better pose, and
that gives a better sample.

For example, a thumb hides one corner square, so the patch's outline is no square and `by_outline` fails. `by_search`
tries shifts, sizes and quarter turns until the other two squares match. The first sample leaves g3-07 and g3-01 about
level. A fit to the modules that those two share moves the grid by half a module, and now g3-07 leads clearly.
"""

from typing import NamedTuple

import cv2
import numpy as np

from vision.geometry import Code, Picture, Quad
from vision.reading import codebook, grid, search
from vision.reading.decoders import zxing_modules
from vision.reading.grid import Pose
from vision.tag import MODULES

# Correlations with what all stickers share. A clean one reaches 0.75, as its other modules are unknown.
_OUTLINE_FITS = 0.25  # before any fitting; 9 in 10 bits of card art stay below
_FOUND = 0.43  # after the search; 99% of hard stickers reach 0.5, and 9 in 10 bits of card art stay under 0.4
_FITTED = 0.45  # after the fit, likewise
_SURE_POSE = 0.68  # needs three corner squares in their places
_RIVAL = 0.85  # of the best pose's score: with a corner square hidden, two quarter turns score alike
_FINE = 0.5  # mean step from pixel to pixel over their spread; 99% of hard stickers exceed 0.75, card art is near 0.4
_FAINT = 0.15  # spread over mean: the noise of a bare table in the evening; hard stickers have over 0.25
_FAINT_IN_GLARE = 12  # grey levels of spread that are always enough: twice that noise
_STREAKED = 0.76  # parallel edges: wood, or a card that is being carried. A smear of 2.5 modules has up to 0.7.
_SQUARE = 0.25  # as square as a sticker's edges get
_STEPS, _FEWER_STEPS = 5, 3  # of a fit; the second for a pose that has been fitted already
_ROUNDS = 3  # of fitting to the likeliest stickers; the last of them rarely names one
_CHANCE_PROOF = 4.0  # proof that chance alone reaches
_STILL_PROVED = 4.5  # enough for a sticker that is expected, where chance has one try and not 1,593
_SURELY_ITSELF = 0.86  # likeness to all of its own modules; no other sticker reaches it, since 56 of them differ
_BLOT = cv2.GaussianBlur(np.pad(np.zeros((MODULES, MODULES), np.float32), 2, constant_values=1), (0, 0), 1.2)
_LIKE_A_BLOT = 0.75  # correlation with that; stickers blurred by 4 to 8 pixels have 0.8 or more, card art up to 0.63
_DRIFT = 0.35  # sides; a fit that moves a corner further has run off after noise


class Attempt(NamedTuple):
    text: str  # empty if unread
    quad: Quad
    likeness: float = 0  # to any sticker

    @property
    def pose_is_sure(self) -> bool:
        """Whether it is read, or its pose so surely right that a search would find the same."""
        return bool(self.text) or self.likeness >= _SURE_POSE


def promise(picture: Picture, patch: Quad) -> float:
    """How busy a patch is, as a share of its white, and more if its edges are square to each other.

    This is cheap, and spares most card art all further work: stickers reach 0.1, and few peas or planks 0.035.
    """
    square = grid.straightened(picture, grid.pose_of(patch), 2 * MODULES, 2)
    steps = cv2.norm(square[1:], square[:-1], cv2.NORM_L1) + cv2.norm(square[:, 1:], square[:, :-1], cv2.NORM_L1)
    steps /= square.size
    grey, spread = (value.item() for value in cv2.meanStdDev(square))
    if spread <= min(_FAINT * grey, _FAINT_IN_GLARE) or steps <= _FINE * spread:
        return 0
    parallel, gridded = search.order(square)
    return 0 if parallel > _STREAKED else steps / (cv2.minMaxLoc(square)[1] + 1) * (0.2 + min(_SQUARE, gridded))


def contrast(picture: Picture, patch: Quad) -> float:
    """At the scale of modules, as a share of its white. Unlike `promise`, the evening's noise does not raise it."""
    square = grid.straightened(picture, grid.pose_of(patch), 2 * MODULES, 2)
    fine, coarse = (cv2.GaussianBlur(square, (0, 0), pixels) for pixels in (1, 3))
    return float(cv2.norm(fine, coarse, cv2.NORM_L1) / square.size / (cv2.minMaxLoc(fine)[1] + 1e-6))


def is_blot(picture: Picture, patch: Quad) -> bool:
    """Whether a patch is a sticker's dark square in its white frame, which survives any blur."""
    square = grid.straightened(picture, grid.pose_of(patch), len(_BLOT), 1)
    return bool(cv2.matchTemplate(square, _BLOT, cv2.TM_CCOEFF_NORMED).item() > _LIKE_A_BLOT)


def by_outline(picture: Picture, patch: Quad) -> Attempt:
    """The quick way, for a patch whose outline is the sticker's."""
    pose, score = grid.upright(picture, grid.pose_of(patch))
    return _from_pose(picture, pose) if score >= _OUTLINE_FITS else Attempt("", patch)


def by_search(picture: Picture, patch: Quad, patient: bool) -> Attempt:
    """For a patch that is only near a sticker. A patient search tries every guess at how the patch is turned."""
    best = Attempt("", patch)
    for found in search.poses(picture, patch, patient):
        for score, pose in found[:2]:
            if score < max(_FOUND, _RIVAL * found[0][0]):
                break
            if (attempt := _from_pose(picture, pose)).text:
                return attempt
            best = max(best, attempt, key=lambda attempt: attempt.likeness)
        if best.pose_is_sure:
            break
    return best


def find_again(picture: Picture, code: Code) -> Code | None:
    """The same sticker, if it is within a module or so of where it was."""
    pose, likeness = grid.template_of(code.text).fit(picture, grid.pose_of(code.quad), _STEPS)
    if likeness < _FITTED or _drifted(quad := grid.quad_of(pose), code.quad):
        return None
    if likeness < _SURELY_ITSELF:
        match = codebook.match(grid.sample(picture, pose), smeared=likeness < _SURE_POSE)
        if match.text != code.text or match.proof < _STILL_PROVED:
            return None
    return Code(code.text, quad)


def _from_pose(picture: Picture, start: Pose) -> Attempt:
    pose, likeness = grid.ANY_STICKER.fit(picture, start, _STEPS, near=0.25)
    quad, before = grid.quad_of(pose), grid.quad_of(start)
    if likeness < _FITTED or _drifted(quad, before):
        return Attempt("", before)
    match = codebook.match(grid.sample(picture, pose))
    if not match.certain and (text := zxing_modules(match.dark())):
        return Attempt(text, quad, likeness)  # such as another printer's mask, or a stranger's text
    for done in range(_ROUNDS):
        if match.clear or (done > 1 and match.proof < _CHANCE_PROOF):
            break
        if done:
            pose = grid.Template(match.guess()).fit(picture, pose, _FEWER_STEPS)[0]
        match = codebook.match(grid.sample(picture, pose), smeared=True)
    if not match.clear:
        return Attempt("", quad, likeness)
    exact = grid.quad_of(grid.template_of(match.text).fit(picture, pose, _FEWER_STEPS)[0])  # to a fraction of a pixel
    return Attempt(match.text, quad if _drifted(exact, quad) else exact, likeness)


def _drifted(fitted: Quad, start: Quad) -> bool:
    return not np.abs(fitted.points - start.points).max() < _DRIFT * start.side
