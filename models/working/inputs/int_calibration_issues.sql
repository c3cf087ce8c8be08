with days as ({{ _input_days() }}),

scan as (select * from {{ ref('int_calibration_scan') }}),

dated as ({{ _literal_values('scorer', _scorers() | selectattr('scored_at') | map(attribute='name')) }}),

-- An example may be an id or free text. Messages quote only short values that ten or more rows share.
bad_values as (
    select
        *,
        row_number() over (partition by scorer, kind order by is_alone desc, n desc, example) as place,
        case when is_alone and n >= 10 and length(example) <= 32 and kind <> 'duplicate_id' then '"' || example || '"' end as quotable
    from scan
    where kind not in ('day', 'segment', 'score')
),

-- The commonest negative is taken for the real one.
examples as (
    select
        scorer,
        kind,
        sum(case when kind <> 'third_label' or place > 1 then n end) as n,
        coalesce(min(case when kind <> 'third_label' or place > 1 then example end), 'null') as example,
        nullif(substr(
            {%- for place in range(1, 6) %}
            coalesce(', ' || max(case when place = {{ place }} then quotable end), ''){{ ' ||' if not loop.last }}
            {%- endfor %},
            3
        ), '') as quotable
    from bad_values
    group by scorer, kind
),

issues as (
    select scorer, 'no_version' as issue, sum(n_rows) as n, {{ _as_text("'null'") }} as example
    from days
    where scorer_version is null
    group by scorer
    union all
    select days.scorer, 'no_date' as issue, sum(days.n_rows) as n, 'null or unreadable' as example
    from days
    inner join dated on days.scorer = dated.scorer
    where days.day is null
    group by days.scorer
    union all
    select scorer, 'future_date' as issue, sum(n_rows) as n, {{ _iso_date('max(day)') }} as example
    from days
    where day > {{ _last_real_day() }}
    group by scorer
    {%- for issue in _row_issues() %}
    union all
    select scorer, '{{ issue }}' as issue, sum(n_{{ issue }}) as n, null as example from days group by scorer
    {%- endfor %}
    union all
    select scorer, kind as issue, n, example from examples where kind in ('duplicate_id', 'third_label')
)

select
    issues.scorer,
    {{ _as_text('issues.issue') }} as issue,
    cast(issues.n as bigint) as n,
    coalesce(issues.example, examples.example) as example,
    examples.quotable
from issues
left join examples on issues.scorer = examples.scorer and issues.issue = examples.kind
where issues.n > 0
