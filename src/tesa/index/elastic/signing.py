"""Amazon's Signature Version 4, for domains that admit only IAM identities."""

from collections.abc import Mapping
from urllib.parse import parse_qsl

from tesa.errors import OptionError, needs_extra

_SERVICE = "es"


class Signer:
    """Signs with the credentials that Amazon's own tools would find. Temporary ones are renewed."""

    def __init__(self, region: str) -> None:
        try:
            from botocore.exceptions import BotoCoreError
            from botocore.session import Session
        except ImportError:
            raise OptionError("aws_region", needs_extra("signing", "aws")) from None
        self._region = region
        try:
            self._credentials = Session().get_credentials()
        except BotoCoreError as error:
            raise _unusable(error) from None
        if self._credentials is None:
            raise OptionError("aws_region", "no AWS credentials were found; set AWS_PROFILE, or the keys")

    def signed(self, method: str, url: str, headers: Mapping[str, str], body: bytes | None) -> dict[str, str]:
        """The headers, with the signature among them."""
        from botocore.auth import SigV4Auth
        from botocore.awsrequest import AWSRequest
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            credentials = self._credentials.get_frozen_credentials()
        except (BotoCoreError, ClientError) as error:
            raise _unusable(error) from None
        # A query is signed with `*` and `,` percent-encoded, and botocore does that only for `params`.
        address, _, query = url.partition("?")
        request = AWSRequest(method, address, headers, body, dict(parse_qsl(query, keep_blank_values=True)))
        SigV4Auth(credentials, _SERVICE, self._region).add_auth(request)
        return dict(request.headers)


def _unusable(error: Exception) -> OptionError:
    return OptionError("aws_region", f"the AWS credentials cannot be used ({' '.join(str(error).split())})")
