"""The admin site, which an equipment editor may enter without being staff."""

from django.contrib.admin import AdminSite
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest

EDITOR = "equipment.edit_catalogue"


class Site(AdminSite):
    site_header = site_title = "Throwdown admin"
    # The catalogue's editable list needs the width.
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) or request.user.has_perm(EDITOR)


class SiteConfig(AdminConfig):
    default_site = "campaign.equipment.site.Site"
