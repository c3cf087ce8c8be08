{#
    Isotonic regression in SQL. A relation of points has `score_min`, `score_max`, `chunk`, and the sums
    fit_w and fit_wy. `chunk` never falls as the score rises. `sums` names other columns to add up.
#}

{# A select for `_chain` that pools each run of neighbours whose rates do not rise. #}
{% macro _pooling_pass(keys, sums) %}
    {%- set ordered = 'partition by ' ~ keys | join(', ') ~ ' order by score_min' %}
    {%- set marked %}
        select *, case when fit_wy / fit_w > lag(fit_wy / fit_w) over ({{ ordered }}) then 1 else 0 end as rises
        from previous
    {%- endset %}
    {{ dbt_calibration._pooled_runs(marked, keys, sums) }}
{% endmacro %}


{#
    The same for a dip that takes in many neighbours, where a plain pass gains only one on each side.
    No step can end where some run just before has a higher rate than some run just after. The runs tried are of
    1, 4, 16 and more points, which find a dip's rough width, and those up to the nearest fall, which find its edges.
#}
{% macro _far_pass(keys, sums) %}
    {%- set ordered = 'partition by ' ~ keys | join(', ') ~ ' order by score_min' %}
    {%- set rates = {'before': [], 'after': []} %}
    {%- for length in [1, 4, 16, 64, 256, 1024, 4096, 16384, 65536, 262144, none] %}
        {%- set back, ahead = [], [] %}
        {%- for total in ['wy', 'w'] %}
            {%- set start = 'lag({0}_before, {1}) over ({2})' if length
                else 'max(case when falls_after then {0}_before end) over ({2} rows between unbounded preceding and 1 preceding)' %}
            {%- set end = 'lead({0}_before, {1}) over ({2})' if length
                else 'min(case when falls_before then {0}_before + fit_{0} end) over ({2} desc rows unbounded preceding)' %}
            {%- do back.append(('({0}_before - coalesce(' ~ start ~ ', 0))').format(total, length, ordered)) %}
            {%- do ahead.append(('(coalesce(' ~ end ~ ', {0}_all) - {0}_before)').format(total, length, ordered)) %}
        {%- endfor %}
        {%- do rates.before.append('(%s - 1e-13 * w_all) / nullif(greatest(%s, 0), 0)' % (back[0], back[1])) %}
        {%- do rates.after.append('(%s + 1e-13 * w_all) / nullif(greatest(%s, 0), 0)' % (ahead[0], ahead[1])) %}
    {%- endfor %}
    {%- set marked %}
        -- The margin covers the rounding in the running sums.
        select *, case when greatest({{ rates.before | join(', ') }}) > least({{ rates.after | join(', ') }}) then 0 else 1 end as rises
        from (
            select
                *,
                fit_wy / fit_w < lag(fit_wy / fit_w) over ({{ ordered }}) as falls_before,
                fit_wy / fit_w > lead(fit_wy / fit_w) over ({{ ordered }}) as falls_after,
                {%- for total in ['wy', 'w'] %}
                sum(fit_{{ total }}) over ({{ ordered }} rows unbounded preceding) - fit_{{ total }} as {{ total }}_before,
                sum(fit_{{ total }}) over (partition by {{ keys | join(', ') }}) as {{ total }}_all{{ ',' if not loop.last }}
                {%- endfor %}
            from previous
        ) as running
    {%- endset %}
    {{ dbt_calibration._pooled_runs(marked, keys, sums) }}
{% endmacro %}


{# One row for each run of `marked` points, of which only the first `rises`. #}
{% macro _pooled_runs(marked, keys, sums) %}
    select
        {{ keys | join(', ') }},
        {%- for column in ['fit_w', 'fit_wy'] + sums %}
        sum({{ column }}) as {{ column }},
        {%- endfor %}
        min(score_min) as score_min,
        max(score_max) as score_max
    from (
        select *, sum(rises) over (partition by {{ keys | join(', ') }} order by score_min rows unbounded preceding) as run
        from ({{ marked }}) as marked
    ) as runs
    group by {{ keys | join(', ') }}, run
{% endmacro %}


{# Whether every point before this one has a lower rate than every point from it on, so that a block starts here. #}
{% macro _is_settled(keys) -%}
    {%- set ordered = 'partition by ' ~ keys | join(', ') ~ ' order by score_min' -%}
    max(fit_wy / fit_w) over ({{ ordered }} rows between unbounded preceding and 1 preceding)
    < min(fit_wy / fit_w) over ({{ ordered }} desc rows unbounded preceding)
{%- endmacro %}


{#
    The exact fit: one row per block of equal fitted value, with its `level`.

    Pooling shrinks the points, first inside chunks, but no fixed number of passes is exact. The min-max
    formula finishes (Barlow, Bartholomew, Bremner and Brunk, 1972): the value at i is the largest, over
    starts up to i, of the smallest mean over ends from i. It is quadratic, so it runs only inside
    stretches that a violation spans.

    `in_chunks` and `between_chunks` are further selects for `_chain`, to run part of the way through each stage.
#}
{% macro _isotonic_blocks(relation, keys, sums, in_chunks=[], between_chunks=[]) %}
    {%- set plain, far = [dbt_calibration._pooling_pass(keys + ['chunk'], sums)], [dbt_calibration._far_pass(keys, sums)] %}
    {%- set key_list = keys | join(', ') %}
    {%- set ordered = 'partition by ' ~ key_list ~ ' order by score_min' %}
    with
    {{ dbt_calibration._chain(relation, plain * 2 + in_chunks + plain * 8, 'isotonic__chunks', at_once=6) }},
    {{ dbt_calibration._chain('isotonic__chunks', far + between_chunks + far * 2, 'isotonic__pooled', at_once=3) }},

    isotonic__stretches as (
        select *, sum(is_settled) over ({{ ordered }} rows unbounded preceding) as stretch, row_number() over ({{ ordered }}) as place
        from (select *, case when {{ dbt_calibration._is_settled(keys) }} then 1 else 0 end as is_settled from isotonic__pooled) as marked
    ),

    isotonic__span_means as (
        select
            ends.*,
            starts.place as span_start,
            {%- set span = 'partition by ends.' ~ keys | join(', ends.')
                ~ ', starts.place order by ends.score_min rows unbounded preceding' %}
            sum(ends.fit_wy) over ({{ span }}) / sum(ends.fit_w) over ({{ span }}) as span_mean
        from isotonic__stretches as starts
        inner join isotonic__stretches as ends
            on starts.stretch = ends.stretch and starts.score_min <= ends.score_min
            {%- for key in keys %}
            and starts.{{ key }} is not distinct from ends.{{ key }}
            {%- endfor %}
    ),

    isotonic__fitted as (
        select
            {{ key_list }},
            score_min,
            {%- for column in ['score_max', 'fit_w', 'fit_wy'] + sums %}
            max({{ column }}) as {{ column }},
            {%- endfor %}
            max(lowest_mean) as level
        from (
            select
                *,
                min(span_mean) over (
                    partition by {{ key_list }}, span_start order by score_min desc rows unbounded preceding
                ) as lowest_mean
            from isotonic__span_means
        ) as lowest
        group by {{ key_list }}, score_min
    )

    select
        {{ key_list }},
        min(score_min) as score_min,
        max(score_max) as score_max,
        {%- for column in sums %}
        sum({{ column }}) as {{ column }},
        {%- endfor %}
        sum(fit_wy) / sum(fit_w) as level
    from (
        select *, sum(rises) over ({{ ordered }} rows unbounded preceding) as block
        from (
            {#- Smaller rises are rounding, and would differ between engines. The Python fit uses the same bound. #}
            select *, case when level > lag(level) over ({{ ordered }}) + 1e-11 then 1 else 0 end as rises
            from isotonic__fitted
        ) as marked
    ) as numbered
    group by {{ key_list }}, block
{% endmacro %}
