{# Bucket grids over scores and days for each of `scorers`, from the registry as it stands. #}
{% macro serving_grids(scorers) %}
    {% set registry = dbt_calibration.registry() %}
    {% set names = [] %}
    {% for scorer in scorers %}
        {% do names.append(dbt_calibration.text_literal(scorer.name)) %}
    {% endfor %}
    {% set own = ' from ' ~ registry ~ ' where scorer in (' ~ names | join(', ') ~ ')' %}
    {% set by_score = dbt_calibration.step_grids(
        registry, 'select scorer, calibrator_id, score_from' ~ own ~ " and record = 'step'"
    ) %}

    {% set day = dbt_calibration.day_number('valid_from') %}
    {% set by_day = {} %}
    {% for row in dbt_calibration.rows_of(registry,
        'select scorer, min(' ~ day ~ ') as first_day, max(' ~ day
            ~ ') as last_day, count(distinct valid_from) as n_days'
        ~ own ~ ' and is_served group by scorer'
    ) if row.n_days > 1 %}
        {% do by_day.update({row.scorer: [[row.first_day | int, 0], [row.last_day | int, row.n_days | int]]}) %}
    {% endfor %}
    {{ return({'score': by_score, 'day': by_day}) }}
{% endmacro %}


{#
    A left join that gives each row the step that serves it: that of the calibrator live on `day`, or
    without a day of the one live now. It reads the registry itself, so a build that dies cannot break it.
#}
{% macro join_served_steps(scorer, grids, score, version, day=none) %}
    {%- set registry = dbt_calibration.registry() %}
    {%- set score_grid = grids.score.get(scorer.name, []) %}
    {%- set day_grid = grids.day.get(scorer.name, []) %}
    {%- set spans %}
    (
        select * from ({{ dbt_calibration.spans(registry, scorer) }}) as spans
        where {{ 'day_from < day_to' if day else 'is_last' }}{{ " and scorer_version = 'default'" if not version }}
    )
    {%- endset %}
    {%- set steps %}
        select spans.day_from, spans.day_to, spans.day_bucket, steps.*
        from ({{ dbt_calibration.expand(
            spans,
            dbt_calibration.bucket_of('day_from', day_grid if day else []),
            dbt_calibration.bucket_of('(day_to - 1)', day_grid if day else []),
            'day_bucket',
        ) }}) as spans
        inner join ({{ dbt_calibration.records(registry, 'step', scorer) }}) as steps
            on spans.calibrator_id = steps.calibrator_id
    {%- endset %}
    left join (
        {{ dbt_calibration.step_lookup(
            steps, score_grid, ['calibrator_id', 'scorer_version', 'decile', 'day_from', 'day_to', 'day_bucket']
        ) }}
    ) as served_steps
        on {{ dbt_calibration.step_matches(score, score_grid) }}
        {%- if version %}
        and {{ version }} = step__scorer_version
        {%- endif %}
        {%- if day %}
        {%- set day_number = 'coalesce(' ~ dbt_calibration.day_number(day) ~ ', ' ~ dbt_calibration.no_day() ~ ')' %}
        and {{ dbt_calibration.bucket_of(day_number, day_grid) }} = step__day_bucket
        and {{ day_number }} >= step__day_from
        and {{ day_number }} < step__day_to
        {%- endif %}
{% endmacro %}


{# The same join for a select from `scorer_rows`. #}
{% macro join_own_steps(scorer, grids) %}
    {{ dbt_calibration.join_served_steps(
        scorer, grids, 'raw_score', 'scorer_version' if scorer.version, 'day' if scorer.scored_at
    ) }}
{% endmacro %}


{% macro served_columns(score) -%}
    {{ dbt_calibration.step_probability(score) }} as probability,
    step__calibrator_id as calibrator_id,
    case
        when not coalesce({{ dbt_calibration.is_finite(score) }}, false) then 'invalid_score'
        when step__calibrator_id is null then 'no_calibrator'
        when step__is_outside then 'out_of_range'
        else 'ok'
    end as calibration_status
{%- endmacro %}
