from django.urls import URLPattern, URLResolver, include, path

from campaign.characters.views import (
    belongings,
    making,
    portraits,
    raising,
    roster,
    sheet,
    traits,
    vitals,
)

app_name = "characters"

holding = [
    path("", belongings.edit_holding, name="edit_holding"),
    path("equip/", belongings.equip, name="equip"),
    path("give/", belongings.give, name="give"),
    path("drop/", belongings.drop, name="drop"),
    path("discard/", belongings.discard, name="discard"),
    path("pick-up/", belongings.pick_up, name="pick_up"),
]

character: list[URLPattern | URLResolver] = [
    path("", sheet.show_sheet, name="sheet"),
    path("history/", sheet.show_history, name="history"),
    path("manifest.webmanifest", sheet.show_manifest, name="manifest"),
    path("copy/", sheet.copy, name="copy"),
    path("switch/<slug:field>/", sheet.switch, name="switch"),
    path("hand-over/", sheet.hand_over, name="hand_over"),
    path("portrait/", portraits.upload, name="portrait"),
    path("portrait/remove/", portraits.remove, name="remove_portrait"),
    path("box/", vitals.tap_box, name="tap_box"),
    path("health/", vitals.change_health, name="health"),
    path("willpower/", vitals.set_willpower, name="willpower"),
    path("count/", vitals.count, name="count"),
    path("condition/", vitals.set_condition, name="condition"),
    path("rate/", traits.rate, name="rate"),
    path("beat/", traits.add_beat, name="add_beat"),
    path("profile/", making.edit_profile, name="profile"),
    path("finish/", making.finish, name="finish"),
    path("spend/", raising.spend, name="spend"),
    path("spend/<slug:group>/", raising.buy_new, name="buy_new"),
    path("requests/<slug:key>/approve/", raising.approve, name="approve"),
    path("requests/<slug:key>/decline/", raising.decline, name="decline"),
    path("traits/<slug:section>/", traits.edit_traits, name="traits"),
    path("details/<slug:part>/", traits.edit_details, name="details"),
    path("entries/<slug:field>/", traits.add_entry, name="add_entry"),
    path("entries/<slug:field>/<slug:key>/", traits.edit_entry, name="edit_entry"),
    path("entries/<slug:field>/<slug:key>/remove/", traits.remove_entry, name="remove_entry"),
    path("items/", belongings.browse_items, name="browse_items"),
    path("items/search/", belongings.search_items, name="search_items"),
    path("items/add/", belongings.acquire, name="acquire"),
    path("items/<int:holding_id>/", include(holding)),
]

characters: list[URLPattern | URLResolver] = [
    path("", roster.show_roster, name="roster"),
    path("party/", roster.show_party, name="party"),
    path("new/", roster.create, name="create"),
    path("budgets/", making.edit_budgets, name="budgets"),
    path("pass-time/", roster.pass_time, name="pass_time"),
    path("experience/", roster.award_experience, name="award_experience"),
    path("<int:character_id>/", include(character)),
]

urlpatterns = [path("campaigns/<int:campaign_id>/characters/", include(characters))]
