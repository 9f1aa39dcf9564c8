"""The site's key. It is in the database, so that all workers share it and a backup keeps it."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from push.models import SiteKey

_AUTH_BYTES = 16


def site_key() -> SiteKey:
    return SiteKey.objects.first() or SiteKey.objects.get_or_create(id=1, defaults=_new_pair())[0]


def can_encrypt_for(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode(p256dh))
        return len(_decode(auth)) == _AUTH_BYTES
    except ValueError:
        return False


def _new_pair() -> dict[str, str]:
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    private = key.private_numbers().private_value.to_bytes(32)
    return {"private": _encode(private), "public": _encode(public)}


def _encode(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def _decode(text: str) -> bytes:
    return urlsafe_b64decode(f"{text}==")
