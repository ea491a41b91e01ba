import json

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.accounts.access import user_view
from campaign.accounts.models import User
from campaign.accounts.submissions import submitted_once
from campaign.campaigns.access import Viewer, gm_view, member_view
from campaign.characters.access import controlled_or_404
from campaign.transfer import campaign_export, campaign_import, character_file, readers
from campaign.transfer.campaign_file import open_campaign_file
from campaign.transfer.documents import (
    MAX_CAMPAIGN_BYTES,
    read_small_file,
)
from campaign.transfer.forms import CharacterImportForm, UploadForm
from campaign.transfer.previews import ImportPreview
from campaign.transfer.sample import set_up_sample
from campaign.transfer.statblocks.blocks import MAX_BLOCKS
from campaign.ui.downloads import download
from campaign.ui.errors import Refused
from campaign.ui.forms import form_page, posted, refusals_on
from campaign.ui.htmx import go_to, submission_token
from rules import registry

TOO_LARGE_TO_IMPORT = (
    "The file that you exported is larger than Throwdown imports. "
    "To move this campaign, ask the host for a backup of the site."
)


@require_POST
@user_view
def start_sample(request: HttpRequest, user: User) -> HttpResponse:
    system_key = request.POST.get("system", next(iter(registry.systems())))
    if system_key not in registry.systems():
        raise Refused("Pick one of the games on offer.")
    with submitted_once(user, submission_token(request)) as submission:
        viewer, query = set_up_sample(user, system_key)
        submission.url = reverse("actions:new", args=[viewer.campaign.pk], query=query)
    return go_to(request, submission.url)


@member_view
def export_character(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    character = controlled_or_404(viewer, character_id)
    text = json.dumps(
        character_file.export_character(viewer, character), ensure_ascii=False, indent=1
    )
    return download(text, character.name, "json", "application/json")


@member_view
def import_character(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """First a file or a paste, which is previewed; then the preview sends back what it showed."""
    system = viewer.campaign.system
    form = CharacterImportForm(posted(request), request.FILES, system)
    if "document" in request.POST and not request.POST.get("text"):
        return _add_characters(request, viewer)
    if form.is_valid():
        with refusals_on(form, form.source):
            if "document" in request.POST:
                return _add_characters(request, viewer)
            return _preview(request, viewer, form)
    *others, last = readers.sources(system)
    sources = f"{', '.join(others)} or {last}" if others else last
    intro = f"It can be {sources}. You see it before it is added."
    return form_page(request, form, "Import characters", "Preview", intro=intro)


def _preview(request: HttpRequest, viewer: Viewer, form: CharacterImportForm) -> HttpResponse:
    converted, text = form.read()
    previews = [ImportPreview.of(viewer, each) for each in converted]
    pasted = {"text": text, "keep_printed": form.cleaned_data.get("keep_printed")}
    context = {
        "previews": previews,
        "document": previews[0].document,
        "form": CharacterImportForm.to_correct(viewer.campaign.system, pasted) if text else None,
        "none_ticked": "adding" in request.POST,
    }
    return render(request, "transfer/preview.html", context)


def _add_characters(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if len(sent := request.POST.getlist("document")) > MAX_BLOCKS:
        raise Refused(f"That is more than {MAX_BLOCKS} characters. Take fewer at a time.")
    documents = [read_small_file(each.encode()) for each in sent]
    first, *others = character_file.import_characters(viewer, documents, submission_token(request))
    if not others:
        return go_to(request, first.get_absolute_url())
    messages.success(request, f"Imported {len(documents)} characters.")
    return go_to(request, reverse("characters:roster", args=[viewer.campaign.pk]))


@gm_view
def export_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    document = campaign_export.export_campaign(viewer.campaign)
    content = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    if len(content) > MAX_CAMPAIGN_BYTES:
        messages.warning(request, TOO_LARGE_TO_IMPORT)
    return download(content, viewer.campaign.name, "json", "application/json")


@user_view
def import_campaign(request: HttpRequest, user: User) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES, MAX_CAMPAIGN_BYTES)
    if form.is_valid():
        with refusals_on(form, "file"):
            document = open_campaign_file(form.cleaned_data["file"])
            campaign = campaign_import.import_campaign(
                user, document, submission_token(request)
            ).campaign
            messages.success(request, f"Imported {campaign}.")
            return go_to(request, campaign.get_absolute_url())
    intro = "It becomes a new campaign, with you as its GM. Invite your players to it afterwards."
    return form_page(request, form, "Import a campaign", "Import", intro=intro)
