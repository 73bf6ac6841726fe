"""The statistics. Internal: the supported names are those that `ucurve` exports."""
