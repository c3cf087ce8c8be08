{{ config(enabled=not _runs_python()) }}

{% if _is_idle() %}
{{ _no_rows() }}
{% else %}
{{ _isotonic_blocks(
    '(select *, cast(floor(coalesce(band, 0) / 512) as integer) as chunk from ' ~ ref('int_calibration_points') ~ ') as points',
    ['calibrator_id'],
    _fit_sum_names(),
) }}
{% endif %}
