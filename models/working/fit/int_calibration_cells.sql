{% if _is_idle() %}
{{ _no_rows() }}
{% else %}
{% for scorer in _due_scorers() %}
select {{ _window_id(scorer) }} as calibrator_id, cell, {{ _band_of(scorer, 'cell') }} as band, {{ _fit_sums(scorer) }}
from (
    select *, {{ _cell_of(scorer) }} as cell
    from ({{ _window_rows(scorer) }}) as window_rows
    where is_labelled and not is_holdout
) as fit_rows
group by {{ _per_window(scorer) }} cell{{ ', score' if not scorer.is_large }}
{{ 'union all' if not loop.last }}
{% endfor %}
{% endif %}
