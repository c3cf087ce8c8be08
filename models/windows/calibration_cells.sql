-- depends_on: {{ ref('calibration_window_days') }}

{% for scorer in due_scorers() %}
select {{ window_id(scorer) }} as calibrator_id, cell, {{ band_of(scorer, 'cell') }} as band, {{ fit_sums(scorer) }}
from (
    select *, {{ cell_of(scorer) }} as cell
    from ({{ window_rows(scorer) }}) as window_rows
    where is_labelled and not is_holdout
) as fit_rows
group by {{ per_window(scorer) }} cell{{ ', score' if not scorer.is_large }}
{{ 'union all' if not loop.last }}
{% endfor %}
