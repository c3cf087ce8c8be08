{#
    A root project's `+materialized` overrides ours. Any model may become a table, but the schedule
    relies on tables that hold still during a build and are replaced by the next one.
#}
{% macro check_materializations() %}
    {% set views = ['calibrators', 'steps', 'gates', 'reliability', 'timeline', 'scores', 'class_scores', 'status'] %}
    {% for node in (graph.nodes.values() if execute else []) if node.package_name == 'dbt_calibration'
        and node.resource_type == 'model' %}
        {% set name = node.name.replace('calibration_', '') %}
        {% set also_allowed = 'view' if name in views else 'incremental' if name == 'daily_sums' else 'table' %}
        {% if node.config.materialized not in ['table', also_allowed] %}
            {{ exceptions.raise_compiler_error(
                'dbt_project.yml makes ' ~ node.name ~ ' `' ~ node.config.materialized
                    ~ '`, which it cannot be. Move `+materialized` from '
                ~ 'directly under `models:` to under `' ~ project_name ~ ':`. The calibration history is untouched.'
            ) }}
        {% endif %}
    {% endfor %}
{% endmacro %}
