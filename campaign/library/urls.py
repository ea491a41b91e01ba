from django.urls import include, path

from campaign.library.views import entries, maps, npcs, powers

app_name = "library"
in_a_campaign = [
    path("", entries.list_entries, name="list"),
    path("<int:library_id>/rename/", entries.rename, name="rename"),
    path("<int:library_id>/remove/", entries.remove, name="remove"),
    path("<int:library_id>/picture.webp", entries.show_picture, name="picture"),
    path("save/characters/<int:character_id>/", npcs.save, name="save_npc"),
    path("save/maps/<int:map_id>/", maps.save_kept, name="save_kept_map"),
    path("save/encounters/<int:encounter_id>/", maps.save_from_encounter, name="save_map"),
    path("save/rulebook/<slug:kind>/<slug:key>/", powers.save, name="save_power"),
    path("add/npc/", npcs.add_to_roster, name="add_npc"),
    path("add/maps/<int:library_id>/", maps.add_to_campaign, name="add_map"),
    path("add/powers/<int:library_id>/", powers.add_to_campaign, name="add_power"),
    path("encounters/<int:encounter_id>/npcs/", npcs.add_to_encounter, name="add_extras"),
    path("encounters/<int:encounter_id>/map/", maps.use_in_encounter, name="use_map"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/library/", include(in_a_campaign))]
