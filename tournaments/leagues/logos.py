"""A league's logo. What is uploaded is never stored or served: a small picture is made from it."""

from hashlib import sha256
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageOps, UnidentifiedImageError

from tournaments import limits
from tournaments.errors import Invalid
from tournaments.leagues.lock import lock_league
from tournaments.models import League, Logo

SIDE = 192  # Pixels.
MOST_BYTES = 20_000
_SMALLEST_SIDE = 64  # Even without compression, this fits.


def set_logo(league: League, upload: bytes) -> None:
    store(league, prepared(upload))


def store(league: League, image: bytes | None) -> None:
    """Keep a `prepared` picture or, with None, remove the logo."""
    with lock_league(league.pk):
        Logo.objects.filter(league=league).delete()
        if image:
            Logo.objects.create(league_id=league.pk, image=image)
        digest = sha256(image).hexdigest()[:16] if image else ""
        League.objects.filter(pk=league.pk).update(logo_digest=digest)


def prepared(upload: bytes) -> bytes:
    """Return a small WebP, without the upload's metadata. It is slow, so hold no lock."""
    if len(upload) > limits.LOGO_BYTES:
        raise Invalid(_("A logo can be at most %d MB.") % (limits.LOGO_BYTES // 1_000_000))
    picture = _decoded(upload)
    for side in (SIDE, 128, _SMALLEST_SIDE):
        picture.thumbnail((side, side))
        picture.save(encoded := BytesIO(), "WEBP", quality=85)
        if encoded.tell() <= MOST_BYTES:
            break
    return encoded.getvalue()


def _decoded(upload: bytes) -> Image.Image:
    too_large = _("A logo can have at most %d megapixels.") % (limits.LOGO_PIXELS // 1_000_000)
    try:
        with Image.open(BytesIO(upload), formats=("PNG", "JPEG", "WEBP")) as opened:
            if opened.width * opened.height > limits.LOGO_PIXELS:
                raise Invalid(too_large)
            opened.draft(None, (2 * SIDE, 2 * SIDE))
            picture = ImageOps.exif_transpose(opened)
            if picture.mode == "I;16":  # Converting would turn all but the darkest greys white.
                picture = picture.point(lambda value: value / 256)
            picture = picture.convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise Invalid(too_large) from error
    except UnidentifiedImageError as error:
        raise Invalid(_("A logo must be a PNG, JPEG or WebP picture.")) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Invalid(_("This picture is damaged. Save it again, or choose another.")) from error
    picture.info.clear()
    return picture
