"""Each game's part of a hand's page. Its template is `templates/admin/games/NAME/hand.html`."""

from games.admin.reports.hokm import HokmReport
from games.admin.reports.pasur import PasurReport
from games.admin.reports.report import Report

REPORTS: dict[str, Report] = {report.name: report for report in (HokmReport(), PasurReport())}
