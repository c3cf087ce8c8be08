{% if _is_idle() %}
{{ _no_rows() }}
{% else %}
{%- set due = _scorers_with_offsets() %}
{%- set values = _cell_values()[:[due | map(attribute='calibrate_by') | map('length') | max, 1] | max] %}
{%- set terms = _terms_of(values) %}
{%- set singles, pairs = terms[:values | length], terms[values | length:] %}
{%- set names = [] %}
{%- for scorer in due %}
    {%- for term in _terms_of(scorer.calibrate_by) %}
        {%- do names.append({
            'scorer': scorer.name,
            'term': _term_key(_terms_of(values[:scorer.calibrate_by | length])[loop.index0]),
            'segment_name': term[0],
            'paired_name': term[1:] | join or none,
        }) %}
    {%- endfor %}
{%- endfor %}

with windows as (select * from {{ ref('int_calibration_windows') }}),

lineages as (select * from {{ ref('int_calibration_lineages') }}),

all_cells as (select * from {{ ref('int_calibration_offset_cells') }}),

names as ({{ _literal_rows({'scorer': 'text', 'term': 'text', 'segment_name': 'text', 'paired_name': 'text'}, names) }}),

cells as (
    {%- set mean = _clamp('wp / w', '1e-6', '1 - 1e-6') %}
    select *, {{ mean }} as p, {{ _logit(mean) }} as x, {{ _double_literal(0) }} as alpha, {{ _double_literal(1) }} as beta
    from all_cells
    where kind = 'fit'
),

-- Days count as clusters only where there are enough of them.
clustered as (
    select all_cells.calibrator_id
    from all_cells
    inner join windows on all_cells.calibrator_id = windows.calibrator_id
    inner join lineages on windows.lineage_id = lineages.lineage_id
    where all_cells.kind = 'cluster'
    group by all_cells.calibrator_id, lineages.has_clusters
    having lineages.has_clusters or count(distinct all_cells.part) >= {{ _fewest_clusters() }}
),

clusters as (select * from all_cells where kind = 'cluster' and calibrator_id in (select calibrator_id from clustered)),

of_singles as ({{ _credibilities('cells', 'clusters', singles) }}),

by_singles as ({{ _backfit('cells', 'of_singles', singles, [], rounds=4 if names else 0) }}),

{%- if pairs %}

of_pairs as ({{ _credibilities('by_singles', 'clusters', pairs) }}),

by_pairs as ({{ _backfit('by_singles', 'of_pairs', pairs, singles, rounds=2) }}),
{%- endif %}

-- A value that under ten rows share may be an id, and is not stored. So it counts as one that the fit never saw.
offsets as (
    select
        calibrator_id,
        term,
        one,
        other,
        sum(n) as n,
        max(alpha) as alpha,
        max(beta) as beta,
        max(case term
            {%- for term in terms %}
            when '{{ _term_key(term) }}'
                then case when {{ _term_key(term) }}_credibility is not null then {{ _term_key(term) | replace('value', 'offset') }} end
            {%- endfor %}
        end) as log_odds
    from ({{ _by_term('by_pairs' if pairs else 'by_singles', terms) }}) as by_term
    group by calibrator_id, term, one, other
    having sum(by_term.n) >= 10
),

-- Where only pairs differ, the first column stands in with offsets of 0, since it is a column that lets a row have any.
kept as (
    select *
    from (
        select
            *,
            count(log_odds) over (partition by calibrator_id) as n_offsets,
            count(case when term not like '%_value_%' then log_odds end) over (partition by calibrator_id) as n_singles
        from offsets
    ) as counted
    where log_odds is not null or (n_offsets > 0 and n_singles = 0 and term = 'value_1')
)

select
    kept.calibrator_id,
    kept.term,
    names.segment_name,
    kept.one as segment_value,
    names.paired_name,
    case when names.paired_name is not null then kept.other end as paired_value,
    coalesce(kept.log_odds, 0) as log_odds,
    kept.n,
    kept.alpha as offset_intercept,
    kept.beta as offset_slope,
    {%- for term in singles %}
    max(case when kept.term = '{{ term[0] }}' then 1 else 0 end) over (partition by kept.calibrator_id){{ ' +' if not loop.last }}
    {%- endfor %} as n_offset_columns
from kept
inner join windows on kept.calibrator_id = windows.calibrator_id
inner join names on windows.scorer = names.scorer and kept.term = names.term
{% endif %}
