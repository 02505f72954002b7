from django.shortcuts import get_object_or_404
from ninja import File, Form, Router, Status, UploadedFile
from pydantic import BaseModel, Field

from tournaments import access
from tournaments.imports import uploads
from tournaments.imports.choices import Choices
from tournaments.imports.previews import Preview
from tournaments.models import Role, Upload
from tournaments.web.api import shapes
from tournaments.web.api.requests import Body, Request, WriteRequest

router = Router(tags=["imports"])

_ONE = "/leagues/{slug:slug}/imports/{int:id}"


class ImportOut(BaseModel):
    """Describes an upload. While its status is `reading` or `storing`, ask again shortly."""

    id: int
    name: str
    status: str = shapes.one_of(Upload.Status)
    choices: Choices
    preview: Preview | None


class Confirmation(Body):
    """What is left out stays as it was in the upload's choices."""

    replace: bool = False
    overwrite: bool = False
    overwrite_matches: list[int] = Field([], max_length=1_000)


@router.post("/leagues/{slug:slug}/imports", response={202: ImportOut})
def upload_file(
    request: WriteRequest, slug: str, file: File[UploadedFile], choices: Form[Choices]
) -> Status[ImportOut]:
    """Upload results (CSV, TSV, xlsx, xls, ods) or records (.dom). Nothing is imported yet."""
    league = access.league(request.auth, slug, Role.ORGANISER)
    return Status(202, _show(uploads.receive(league, request.auth, file, choices)))


@router.get(_ONE, response=ImportOut)
def get_import(request: Request, slug: str, id: int) -> ImportOut:
    return _show(_find(request, slug, id))


@router.patch(_ONE, response={202: ImportOut})
def read_again(request: WriteRequest, slug: str, id: int, body: Choices) -> Status[ImportOut]:
    """Change some choices or send `answers`, and get a new preview."""
    upload = _find(request, slug, id)
    uploads.choose(upload, Choices(**upload.choices | body.model_dump(exclude_unset=True)))
    return Status(202, _show(upload))


@router.post(f"{_ONE}/confirmation", response={202: ImportOut})
def confirm_import(
    request: WriteRequest, slug: str, id: int, body: Confirmation | None = None
) -> Status[ImportOut]:
    """Store what the preview shows. If the league has changed, a new preview is `ready` instead."""
    upload = _find(request, slug, id)
    stated = body.model_dump(exclude_unset=True) if body else {}
    uploads.confirm(upload, request.auth, Choices(**upload.choices | stated))
    return Status(202, _show(upload))


@router.delete(_ONE, response={204: None})
def discard_import(request: WriteRequest, slug: str, id: int) -> Status[None]:
    uploads.discard(_find(request, slug, id))
    return Status(204, None)


def _find(request: Request | WriteRequest, slug: str, id: int) -> Upload:
    return get_object_or_404(
        uploads.uploads_of(access.league(request.auth, slug, Role.ORGANISER)), pk=id
    )


def _show(upload: Upload) -> ImportOut:
    return ImportOut(
        id=upload.pk,
        name=upload.name,
        status=upload.status,
        choices=Choices(**upload.choices),
        preview=None if upload.is_with_a_worker else Preview(**upload.preview),
    )
