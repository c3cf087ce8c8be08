{# What can be wrong with one of `scorer_rows`: its condition, and the column that shows an example. #}
{% macro row_issues() %}
    {{ return({
        'invalid_score': ['score is null', 'given_score'],
        'invalid_label': ['has_bad_label', 'given_label'],
        'invalid_weight': ['has_bad_weight', 'given_weight'],
        'no_id': ['id is null', 'given_score'],
    }) }}
{% endmacro %}


{# All of a row's issues as one small number to group by, with a bit for each. #}
{% macro row_problems() -%}
    {%- for condition, example in dbt_calibration.row_issues().values() -%}
    case when {{ condition }} then {{ 2 ** loop.index0 }} else 0 end{{ ' + ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
