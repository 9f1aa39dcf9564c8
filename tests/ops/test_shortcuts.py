"""The shortcuts on a move's path must give what the long way would."""

from datetime import timedelta

import jinja2
import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone, translation

from accounts.models import User
from hokm_site import quick_jinja
from tests.support.tables import open_table


@pytest.mark.parametrize(
    "end_login",
    [
        lambda: Session.objects.all().delete(),
        lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
        lambda: User.objects.update(password="another"),
        lambda: User.objects.update(is_active=False),
    ],
    ids=["logout", "expiry", "new password", "disabled"],
)
def test_a_remembered_login_ends_at_once_though_nobody_told_this_process(cast, client, end_login):
    url = f"/t/{open_table([cast.ava]).code}/sit/"
    client.force_login(cast.ava)
    assert [client.post(url, {"seat": seat}).status_code for seat in (1, 2)] == [302, 302]
    end_login()
    assert client.post(url, {"seat": 3}).status_code == 403


def test_our_jinja_renders_as_the_usual_one_in_each_language():
    source = """
    {% macro bold(it) %}<b>{{ it }}</b>{% endmacro %}
    {% block all %}{% for name in names %}{% set loud = name.upper() %}
    {{ _("Points") }} {{ _("100%% <i>") }} {{ _("Waiting for %(name)s", name=name) }}
    {{ bold(loud) }} {{ name }} {{ 7 }}{{ loop.index }}{{ "&" if false }}{{ name[1:4] }}
    {{ ngettext("%(num)s", "%(num)s!", 2) }} {{ read("loud") }}
    {% autoescape false %}{{ _("Waiting for %(name)s", name=name) }}{% endautoescape %}
    {% endfor %}{% endblock %}
    """
    context = {"names": ["<Ava>"], "read": jinja2.pass_context(lambda it, name: it[name])}

    def render(environment_type):
        environment = environment_type(autoescape=True, extensions=["jinja2.ext.i18n"])
        environment.install_gettext_translations(translation, newstyle=True)
        return environment.from_string(source).render(context)

    for language in ("en", "fa", "en"):
        with translation.override(language):
            assert render(quick_jinja.Environment) == render(jinja2.Environment)
