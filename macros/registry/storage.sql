{# The registry lies beside calibration_history, and follows its schema and alias. #}
{% macro registry_beside(history) %}
    {% set name = history.identifier or '' %}
    {{ return(api.Relation.create(
        database=history.database,
        schema=history.schema,
        identifier=name.replace('history', 'registry') if 'history' in name else name ~ '_registry',
        type='table',
    )) }}
{% endmacro %}


{# The registry once this build has appended to it. #}
{% macro registry() %}
    {% do ref('dbt_calibration', 'calibration_registrations') %}
    {{ return(dbt_calibration.registry_beside(ref('dbt_calibration', 'calibration_history'))) }}
{% endmacro %}


{% macro create_registry(history) %}
    {% set registry = dbt_calibration.registry_beside(history) %}
    {% if execute and load_relation(registry) is none %}
        {% do adapter.cache_added(registry) %}
        {{ dbt_calibration.create_if_missing(registry, dbt_calibration.registry_columns()) }}
    {% endif %}
{% endmacro %}


{% macro check_registry_format(registry) %}
    {% for row in dbt_calibration.rows_of(registry, 'select max(format_version) as newest from ' ~ registry)
        if (row.newest or 0) > dbt_calibration.registry_format() %}
        {{ exceptions.raise_compiler_error(
            registry ~ ' has format version ' ~ row.newest ~ ', and this release of dbt_calibration reads up to '
            ~ dbt_calibration.registry_format() ~ '. Upgrade the package. The registry is untouched.'
        ) }}
    {% endfor %}
{% endmacro %}


{# The only write to the registry. It skips entries that are already there, so it can be repeated. #}
{% macro append_to_registry(registrations, history) %}
    {% if execute and not flags.EMPTY and run_query('select 1 as one from ' ~ registrations ~ ' limit 1') | length %}
        {% set registry = dbt_calibration.registry_beside(history) %}
        {% set own = graph.nodes['model.dbt_calibration.calibration_history'] %}
        {% if (history.database or '', history.schema, history.identifier)
            != (own.database or '', own.schema, own.alias) %}
            {% do log(
                'Calibration: ' ~ registry
                ~ ' is deferred to another target, so the fits of this build are not registered.', info=true
            ) %}
            {{ return('') }}
        {% endif %}
        {% set new_entries %}
            select * from {{ registrations }}
            where entry_id not in (select entry_id from {{ registry }} where record = 'event')
        {% endset %}
        {{ dbt_calibration.append_whole(registry, dbt_calibration.registry_columns() | list, new_entries) }}
    {% endif %}
{% endmacro %}


{#
    A select of the registry's records of one kind, optionally for one scorer's current score.
    Where an engine without locks let two builds append the same entry, the first one counts.
#}
{% macro records(registry, record, scorer=none) %}
    {%- set layout = dbt_calibration.registry_layout() %}
    select {{ (layout.all | list + layout[record] | list) | join(', ') }}
    from (
        select *, dense_rank() over (partition by entry_id order by recorded_at, build_id) as copy_no
        from {{ registry }}
        where
            record = '{{ record }}'
            {%- if scorer %}
            and scorer = {{ dbt_calibration.text_literal(scorer.name) }}
            and score_key = '{{ scorer.score_key }}'
            {%- endif %}
    ) as copies
    where copy_no = 1
{% endmacro %}
