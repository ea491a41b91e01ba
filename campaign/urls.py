from django.contrib import admin
from django.urls import include, path

from campaign.ui import manual

urlpatterns = [
    path("", include("campaign.accounts.urls")),
    path("", include("campaign.campaigns.urls")),
    path("", include("campaign.journal.urls")),
    path("", include("campaign.discord.urls")),
    path("", include("campaign.images.urls")),
    path("", include("campaign.notes.urls")),
    path("", include("campaign.equipment.urls")),
    path("", include("campaign.rulebooks.urls")),
    path("", include("campaign.characters.urls")),
    path("", include("campaign.actions.urls")),
    path("", include("campaign.encounters.urls")),
    path("", include("campaign.odds.urls")),
    path("", include("campaign.transfer.urls")),
    path("", include("campaign.library.urls")),
    path("", include("campaign.ops.urls")),
    path("manual/", manual.show_contents, name="manual"),
    path("manual/<slug:page>/", manual.show_page, name="manual"),
    path("admin/", admin.site.urls),
]

handler400 = "campaign.ui.failures.bad_request"
handler403 = "campaign.ui.failures.forbidden"
handler404 = "campaign.ui.failures.not_found"
handler500 = "campaign.ui.failures.server_error"
