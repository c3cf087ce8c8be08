{{ config(enabled=target.type != 'duckdb') }}

{{ isotonic_blocks(
    '(select *, floor(coalesce(band, 0) / 512) as chunk from ' ~ ref('calibration_points') ~ ') as points',
    ['calibrator_id'],
    ['n', 'w', 'ww', 'wy', 'wx'],
) }}
