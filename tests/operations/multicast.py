"""The product's command with a made-up network, read from and written to the data folder.

It listens on loopback as told, but announces as if it did not. Nothing is sent.
"""

import os

import zeroconf

from commit_site import cli, data_folder

FOLDER = data_folder.location()


def note(line):
    with (FOLDER / "announced").open("a") as file:
        file.write(f"{os.getpid()} {line}\n")


class Responder:
    def __init__(self, interfaces):
        (self.address,) = interfaces
        if (FOLDER / "no-multicast").exists():
            raise OSError(19, "No such device")

    def register_service(self, service, **_):
        note(f"{service.server} {service.parsed_addresses()[0]} {service.port}")

    def close(self):
        note(f"withdrew {self.address}")


def pretend():
    import django

    django.setup()
    from commit_site import announcing
    from scoring import links

    zeroconf.Zeroconf = Responder
    links.addresses_for_phones = lambda listening: (FOLDER / "addresses").read_text().split()
    announcing.LOOK_EVERY_SECONDS = 0.05
    if not (FOLDER / "on-loopback").exists():
        announcing.is_wanted = lambda listening: True


os.environ |= {"DJANGO_SETTINGS_MODULE": "commit_site.settings", "COMMIT_COLLECTED_STATIC": "1"}
pretend()
cli.main()
