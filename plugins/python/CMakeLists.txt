if(TARGET Python::Python AND Python_VERSION VERSION_GREATER_EQUAL 3.12)
  osier_script_host(python osier::core Python::Python)
  osier_embed(osier_python ${CMAKE_CURRENT_SOURCE_DIR}/prelude.py)
endif()
