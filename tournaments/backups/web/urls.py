from django.urls import path

from tournaments.backups.web import removed_league_views, views

urlpatterns = [
    path("owner/backups/", views.page, name="backups"),
    path("owner/backups/new/", views.back_up, name="back-up"),
    path("owner/backups/second-folder/", views.choose_folder, name="second-backup-folder"),
    path("owner/backups/upload/", views.upload, name="upload-backup"),
    path("owner/backups/download/", views.download, name="download-backup"),
    path("owner/backups/restore/", views.restore, name="restore-backup"),
    path("owner/removed/", removed_league_views.removed_leagues, name="removed-leagues"),
]
