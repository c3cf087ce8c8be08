{# Bucket grids, which a model writes into its SQL as constants. See `_bucket_of`. #}

{# A grid for each scorer, from the cut points of `steps`, a select of scorer, calibrator_id and score_from. #}
{% macro _step_grids(steps, needs=none) %}
    {% set query %}
        select scorer, min(score_from) as score, min(share) as share, max(n_steps) as n_steps
        from (
            select
                scorer,
                score_from,
                percent_rank() over (partition by scorer order by score_from) as share,
                count(*) over (partition by calibrator_id) as n_steps
            from ({{ steps }}) as steps
            where {{ dbt_calibration._is_finite('score_from') }}
        ) as cuts
        group by scorer, floor(share * 64)
        order by 2
    {% endset %}
    {% set grids = {} %}
    {% for name, cuts in dbt_calibration._rows_of(query, needs) | groupby('scorer', case_sensitive=true) %}
        {% set size = [4 * (cuts | map(attribute='n_steps') | max | int), 8192] | min %}
        {% do grids.update({name: dbt_calibration._quantile_grid(cuts, size)}) %}
    {% endfor %}
    {{ return(grids) }}
{% endmacro %}


{# Over the steps that await a verdict. #}
{% macro _candidate_grids() %}
    {% set steps = ref('dbt_calibration', 'int_calibration_candidate_steps') %}
    {{ return(dbt_calibration._step_grids('select * from ' ~ steps, needs=steps)) }}
{% endmacro %}


{#
    What a join to the served steps needs: the `registry`, and grids over each scorer's `scores` and `days`.
    It gives each scorer its `terms` too.
#}
{% macro _serving(scorers) %}
    {% set registry = dbt_calibration._registry() %}
    {% set serving = {'registry': registry, 'scores': {}, 'days': {}} %}
    {% if not execute or not scorers | selectattr('name') | list %}
        {{ return(serving) }}
    {% endif %}
    {% do dbt_calibration._add_terms(scorers, registry) %}
    {% set is_wanted = dbt_calibration._is_configured('records', scorers) %}
    {% do serving.scores.update(dbt_calibration._step_grids(
        'select * from (' ~ dbt_calibration._named_records(registry, 'step') ~ ') as records where ' ~ is_wanted
    )) %}
    {% set query %}
        select
            scorer,
            min({{ dbt_calibration._day_number('valid_from') }}) as first_day,
            max({{ dbt_calibration._day_number('valid_from') }}) as last_day,
            count(distinct valid_from) as n_days
        from ({{ dbt_calibration._named_records(registry, 'event') }}) as records
        where is_served and {{ is_wanted }}
        group by scorer
    {% endset %}
    {% for row in dbt_calibration._rows_of(query) if row.n_days > 1 %}
        {% do serving.days.update({row.scorer: [[row.first_day | int, 0], [row.last_day | int, row.n_days | int]]}) %}
    {% endfor %}
    {{ return(serving) }}
{% endmacro %}


{# Over a large scorer's fit rows, in cells of about 80. #}
{% macro _cell_grid(scorer) %}
    {% set samples = ref('dbt_calibration', 'int_calibration_scan') %}
    {% set query %}
        select min(score) as score, min(share) as share
        from (
            select score, percent_rank() over (order by score) as share
            from {{ samples }}
            where
                kind = 'score' and scorer = {{ _text_literal(scorer.name) }}
                and scorer_version = {{ _text_literal(scorer.windows[0].scorer_version) }}
                {%- if scorer.scored_at %}
                and day between {{ _date_literal(scorer.windows | map(attribute='first_day') | min) }}
                and {{ _date_literal(scorer.windows | map(attribute='last_day') | max) }}
                {%- endif %}
        ) as ranked
        -- Sixty-four equal parts, with the outer two halved again and again for heavy tails.
        group by floor(share * 64), floor(ln({{ _clamp('least(share, 1 - share)', '1e-3', '1e-2') }}) * 1.5), share = 1
        order by 2
    {% endset %}
    {% set memo = _memo() %}
    {% do memo.update({query: _quantile_grid(_rows_of(query, samples), scorer.n_cells)}) if query not in memo %}
    {{ return(memo[query]) }}
{% endmacro %}
