{# A bucket grid for each due scorer, over the steps that await a verdict. #}
{% macro candidate_grids() %}
    {% set steps = ref('dbt_calibration', 'calibration_candidate_steps') %}
    {{ return(dbt_calibration.step_grids(steps, 'select * from ' ~ steps)) }}
{% endmacro %}


{# `window_rows` that meet `condition`, each with the `probability` that its window's candidate would serve. #}
{% macro candidate_rows(scorer, grids, condition) %}
    {%- set grid = grids.get(scorer.name, []) %}
    {%- set steps %}
        select * from {{ ref('dbt_calibration', 'calibration_candidate_steps') }}
        where calibrator_id in {{ dbt_calibration.window_ids(scorer) }}
    {%- endset %}
    select /*+ broadcast(candidate_steps) */ *, {{ dbt_calibration.step_probability('raw_score') }} as probability
    from ({{ dbt_calibration.window_rows(scorer) }}) as window_rows
    inner join (
        {{ dbt_calibration.step_lookup(steps, grid, ['calibrator_id', 'step', 'labelled_min', 'labelled_max']) }}
    ) as candidate_steps
        on {{ dbt_calibration.per_window(scorer, 'calibrator_id = step__calibrator_id and') }}
        {{ dbt_calibration.step_matches('raw_score', grid) }}
    where {{ condition }}
{% endmacro %}
