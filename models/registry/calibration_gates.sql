{{ config(materialized='view') }}

select scorer, scorer_version, calibrator_id, gate, value, threshold, passed, is_waived, message
from ({{ records(registry(), 'gate') }}) as gates
