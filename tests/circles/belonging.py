"""Coming into a circle and going from it, as a browser does."""

import re

from accounts.models import User
from circles.models import Member, Request
from tests.circles.family import member
from tests.history.pages import browsing

PERSONAL_LINK = re.compile(r"/in/p[0-9a-f]{32}/")


def guest(name):
    return User.objects.create_guest(name)


def post(who, circle, path, **fields):
    """`who` is a user, or a client that may be logged in."""
    client = browsing(who) if isinstance(who, User) else who
    return client.post(f"{circle.get_absolute_url()}{path}/", fields)


def act_on(who, circle, user, action, **fields):
    return post(who, circle, f"members/{member(circle, user).pk}/{action}", **fields)


def answer(keeper, circle, asker, **fields):
    asked = Request.objects.get(circle=circle, user=asker)
    return post(keeper, circle, f"requests/{asked.pk}", **fields)


def page(who, circle, path=""):
    client = browsing(who) if isinstance(who, User) else who
    return client.get(circle.get_absolute_url() + path)


def is_inside(who, circle):
    return page(who, circle, "members/").status_code == 200


def keepers(circle):
    return {one.user for one in Member.objects.current().filter(circle=circle, is_keeper=True)}


def user_of(client):
    return User.objects.get(pk=client.session["_auth_user_id"])


def link_in(response):
    return PERSONAL_LINK.search(response.text)[0]


def add_relative(keeper, circle, name="Maman"):
    """The new user, and their personal link."""
    link = link_in(post(keeper, circle, "members/add", display_name=name))
    return User.objects.latest("pk"), link


def fill(circle, count):
    """Bring the circle up to so many members."""
    numbers = range(circle.members.count(), count)
    users = User.objects.bulk_create(User(username=f"cousin{circle.pk}-{n}") for n in numbers)
    Member.objects.bulk_create(Member(circle=circle, user=user) for user in users)
