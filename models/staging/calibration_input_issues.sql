{%- do depend_on_inputs() %}
{%- set days = ref('calibration_input_days') %}
{%- set totals = rows_of(
    days, 'select scorer, sum(n_rows) as n_rows, sum(n_' ~ row_issues() | join(' + n_') ~ ') as n_bad from ' ~ days
    ~ ' group by scorer'
) %}

with days as (select * from {{ days }}),

settings as (select * from {{ ref('calibration_settings') }}),

issues as (
    select scorer, 'no_version' as issue, sum(n_rows) as n, {{ as_text("'null'") }} as example
    from days
    where scorer_version is null
    group by scorer
    union all
    select days.scorer, 'no_date' as issue, sum(days.n_rows) as n, 'null or unreadable' as example
    from days
    inner join settings on days.scorer = settings.scorer
    where settings.is_dated and days.day is null
    group by days.scorer
    union all
    select scorer, 'future_date' as issue, sum(n_rows) as n, {{ iso_date('max(day)') }} as example
    from days
    where day > {{ last_real_day() }}
    group by scorer

    {%- for scorer in scorers() %}
    {%- for total in totals | selectattr('scorer', '==', scorer.name) %}

    {%- if total.n_bad %}
    {%- for issue, (condition, example) in row_issues().items() %}
    union all
    select
        {{ text_literal(scorer.name) }} as scorer,
        '{{ issue }}' as issue,
        count(*) as n,
        coalesce(min({{ as_text(example) }}), 'null') as example
    from ({{ scorer_rows(scorer) }}) as scorer_rows
    where {{ condition }}
    {%- endfor %}
    {%- endif %}

    {#- Past two million rows a hashed share of the ids is checked, and the count is scaled up. #}
    {%- set one_in = total.n_rows | int // 2000000 + 1 %}
    union all
    select
        {{ text_literal(scorer.name) }} as scorer,
        'duplicate_id' as issue,
        sum(copies - 1) * {{ one_in }} as n,
        min({{ as_text('id') }}) as example
    from (
        select id, count(*) as copies
        from ({{ scorer_rows(scorer) }}) as scorer_rows
        where id is not null{{ ' and ' ~ small_hash(['id']) ~ ' < ' ~ 2 ** 31 // one_in if one_in > 1 }}
        group by id, scorer_version
        having count(*) > 1
    ) as repeated

    {%- endfor %}
    {%- endfor %}
)

select scorer, {{ as_text('issue') }} as issue, cast(n as bigint) as n, example
from issues
where n > 0
