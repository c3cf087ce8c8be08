{{ config(enabled=target.type != 'duckdb') }}

{{ isotonic_blocks(
    '(select *, floor(band / 512) as chunk from ' ~ ref('calibration_points') ~ ') as points',
    ['calibrator_id'],
    ['n', 'w', 'ww', 'wy', 'wx'],
) }}
