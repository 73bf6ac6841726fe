"""The security headers of every response."""

from dash import Dash


def security_headers(app: Dash) -> dict[str, str]:
    """There is no frame-ancestors or X-Frame-Options: any course page may embed a lab."""
    policy = {
        "default-src": "'self'",
        "script-src": " ".join(["'self'", *app.csp_hashes()]),
        "style-src": "'self' 'unsafe-inline'",  # Dash and Plotly write their own styles
        "img-src": "'self' data: blob:",  # Plotly exports through these
        "object-src": "'none'",
        "base-uri": "'none'",
        "form-action": "'none'",
    }
    return {
        "Content-Security-Policy": "; ".join(f"{name} {rule}" for name, rule in policy.items()),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    }
