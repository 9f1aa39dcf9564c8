"""What the apps above this one are told of a guest's end."""

from django.dispatch import Signal

# With `guest_id`. The guest's browser has logged out, or into an account without them.
guest_left = Signal()
# With `guest_id` and `account_id`. A receiver returns whether a seat had to be given up.
guest_brought_along = Signal()
