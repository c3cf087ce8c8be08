{% macro calibrate(relation, scorer, score, version=none, scored_at=none) %}
    {%- set scorers = dbt_calibration.scorers() %}
    {%- set found = scorers | selectattr('name', '==', scorer | string) | list %}
    {%- if not found %}
        {{ dbt_calibration.refuse(
            scorer, 'calibrate() knows only '
            ~ (scorers | map(attribute='name') | join(', ') or 'the scorers in calibration_scorers') ~ '.'
        ) }}
    {%- elif found[0].version and version is none %}
        {{ dbt_calibration.refuse(
            scorer, 'it has a `version`, so calibrate() needs one too: a calibrator serves only the version that it was fitted on.'
        ) }}
    {%- endif %}
    {%- do dbt_calibration.check_registry_format(dbt_calibration.registry()) %}

    {%- set added = ['probability', 'calibrator_id', 'calibration_status'] %}
    {%- set built = load_relation(relation) if dbt_calibration.is_building() and relation is not string
        and not relation.is_cte %}
    {%- for column in (adapter.get_columns_in_relation(built) if built else []) if column.name | lower in added %}
        {{ dbt_calibration.refuse(
            scorer, 'calibrate() adds the column ' ~ column.name ~ ', which ' ~ built.identifier
            ~ ' already has. Rename yours first.'
        ) }}
    {%- endfor %}

    {%- set number = dbt_calibration.read_number('(' ~ score ~ ')') %}
    select /*+ broadcast(served_steps) */
        uncalibrated.*,
        {{ dbt_calibration.served_columns(number) }}
    from (select * from {{ relation }}) as uncalibrated
    {{ dbt_calibration.join_served_steps(
        found[0],
        dbt_calibration.serving_grids(found),
        number,
        dbt_calibration.as_text('(' ~ version ~ ')') if version is not none,
        'cast(' ~ dbt_calibration.read_timestamp('(' ~ scored_at ~ ')') ~ ' as date)' if scored_at,
    ) }}
    {#- A CTE cannot be checked above, and DuckDB would let its column keep the name. This makes the clash an error. #}
    cross join (select 0 as {{ added | join(', 0 as ') }}) as added_by_calibrate
    where {{ added | join(' + ') }} = 0
{% endmacro %}
