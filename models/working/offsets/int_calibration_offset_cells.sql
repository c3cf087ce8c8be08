{% if _is_idle() %}
{{ _no_rows() }}
{% else %}
{%- set due = _scorers_with_offsets() %}
{%- set grids = _candidate_grids() if due[0].name else {} %}
{%- set values = _cell_values() | join(', ') %}

{% for scorer in due %}
{%- set columns = _offset_columns(scorer).values() | list %}
select
    calibrator_id,
    kind,
    {{ values }},
    part,
    count(*) as n_rows,
    count(label) as n,
    avg(probability) as mean_p,
    {{ _sums(['w', 'ww', 'wy', 'wp'], is_weighted=true) }},
    sum({{ _squared('weight * (label - probability)') }}) as squares
from (
    select
        {{ _window_id(scorer) }} as calibrator_id,
        case when is_holdout then 'held_out' when pass = 0 then 'fit' else 'cluster' end as kind,
        {%- for name in _cell_values() %}
        {{ columns[loop.index0] if loop.index0 < columns | length else _as_text('null') }} as {{ name }},
        {%- endfor %}
        -- Held-out rows also place cut-offs, so their bands are finer.
        case
            when pass = 1 then {{ _cluster_of(scorer) }}
            else {{ _as_text('floor(case when is_holdout then %s else 4 end * %s + 1e-9)'
                % (64 if scorer.is_large else 1000000, _finite_logit('probability'))) }}
        end as part,
        case when is_labelled then label end as label,
        case when is_labelled then {{ _as_double('weight') }} else 0 end as weight,
        probability
    from ({{ _candidate_rows(scorer, grids, '(is_labelled or is_holdout)') }}) as candidate_rows
    cross join (select 0 as pass union all select 1 as pass) as passes
    where not is_off_scale and (pass = 0 or (not is_holdout and {{ _cluster_of(scorer) }} is not null))
) as marked
group by calibrator_id, kind, {{ values }}, part
{{ 'union all' if not loop.last }}
{% endfor %}
{% endif %}
