"""The calibration-report command. The calibration itself is the dbt package beside it."""
