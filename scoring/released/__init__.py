"""All that exists only for programs and pages of earlier releases. The product uses none of it.

Each public name here can still be imported from where it was. `urls` has the old routes.
"""
