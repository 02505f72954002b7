from django.urls import include, path

from tournaments.imports.web import views

_league = [
    path("import/", views.new_upload, name="import"),
    path("import/<int:pk>/", views.upload, name="upload"),
    path("import/<int:pk>/discard/", views.discard_upload, name="discard-upload"),
]

urlpatterns = [
    path("results-template.<slug:format>", views.blank_results, name="blank-results"),
    path("leagues/<slug:slug>/", include(_league)),
]
