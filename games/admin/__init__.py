"""The admin's pages for play. docs/operators/admin.md describes them."""

from django.contrib import admin
from django.db.models.signals import post_migrate

from games.admin.groups import make_groups
from games.admin.hands import HandAdmin
from games.admin.tables import TableAdmin
from games.models import Hand, Table

admin.site.register(Hand, HandAdmin)
admin.site.register(Table, TableAdmin)
post_migrate.connect(make_groups)
