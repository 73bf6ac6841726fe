"""Settings, views, pictures and studies. It knows no statistics and no lab."""
