{{ config(pre_hook="{{ dbt_calibration.create_registry(this) }}") }}
{%- do check_registry_format(registry_beside(this)) %}

-- depends_on: {{ ref('calibration_settings') }}

{{ records(registry_beside(this), 'event') }}
