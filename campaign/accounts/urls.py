from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.accounts import views

app_name = "accounts"
urlpatterns = [
    path("set-up/<slug:secret>/", views.set_up, name="set_up"),
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(next_page="accounts:sign_in"), name="sign_out"),
    path("account/", views.edit_account, name="account"),
    path("account/password/", views.change_password, name="change_password"),
    path("reset/", views.ask_for_reset, name="ask_for_reset"),
    path("reset/<slug:uidb64>/<slug:token>/", views.ResetPassword.as_view(), name="reset_password"),
]
