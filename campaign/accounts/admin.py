from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.accounts.links import reset_path, shareable
from campaign.accounts.models import User


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ["username", "email", "is_active", "is_staff", "last_login"]
    actions = ["make_reset_links"]

    @admin.action(description="Make a password-reset link", permissions=["reset"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = [(user, shareable(request, reset_path(user))) for user in users]
        return render(request, "accounts/reset_links.html", {"links": links})

    def has_reset_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser
