from django.urls import path

from tournaments.publishing.web import views

urlpatterns = [
    path("leagues/<slug:slug>/publish/", views.publish, name="publish"),
    path("leagues/<slug:slug>/publish/zip/", views.download, name="published-zip"),
    path("leagues/<slug:slug>/publish/folder/", views.keep_folder, name="keep-folder"),
    path("owner/published/<int:key>/stop/", views.stop_folder, name="stop-folder"),
]
