package server

import (
	"context"
	"strings"

	"github.com/beltran/gohive/hiveserver"

	"github.com/gulisql/gulisql/internal/compile/function"
	"github.com/gulisql/gulisql/internal/engine/metastore"
	"github.com/gulisql/gulisql/internal/hive/types"
	"github.com/gulisql/gulisql/internal/hive/vector"
)

// JDBC's columns for each call. One without a type is a string.
const (
	typeColumns = "TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:smallint CASE_SENSITIVE:boolean " +
		"SEARCHABLE:smallint UNSIGNED_ATTRIBUTE:boolean FIXED_PREC_SCALE:boolean AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:smallint " +
		"MAXIMUM_SCALE:smallint SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int"
	tableColumns  = "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION"
	columnColumns = "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:tinyint DECIMAL_DIGITS:int " +
		"NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int " +
		"IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:smallint IS_AUTO_INCREMENT"
	functionColumns   = "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:int SPECIFIC_NAME"
	primaryKeyColumns = "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:int PK_NAME"
	foreignKeyColumns = "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ:int " +
		"UPDATE_RULE:int DELETE_RULE:int FK_NAME PK_NAME DEFERRABILITY:int"
)

func parseColumns(spelled string) (columns []types.Column) {
	for word := range strings.FieldsSeq(spelled) {
		column := types.Column{Name: word, Type: types.String}
		if name, typeName, typed := strings.Cut(word, ":"); typed {
			column.Name = name
			column.Type, _ = types.Parse(typeName) // they are the constants above
		}
		columns = append(columns, column)
	}
	return columns
}

// list runs a metadata call as an operation of the session, which sees its temporary tables and functions.
func (c *connection) list(h *hiveserver.TSessionHandle, kind hiveserver.TOperationType, columns string, fill func(*listing) error) (*hiveserver.TStatus, *hiveserver.TOperationHandle) {
	s, err := c.findSession(h)
	if err != nil {
		return status(err), nil
	}
	o, err := s.begin(0, func(ctx context.Context) (vector.Rows, error) {
		var l listing
		err := s.inner.Local().Browse(ctx, func(meta *metastore.Resolver, functions *function.List) error {
			l = listing{meta: meta, functions: functions}
			return fill(&l)
		})
		if err != nil {
			return nil, err
		}
		return vector.FromRows(parseColumns(columns), l.rows), nil
	})
	if err != nil {
		return status(err), nil
	}
	done, err := c.finish(o, kind)
	return status(err), done
}

func (c *connection) GetTypeInfo(_ context.Context, r *hiveserver.TGetTypeInfoReq) (*hiveserver.TGetTypeInfoResp, error) {
	outcome, done := c.list(r.SessionHandle, hiveserver.TOperationType_GET_TYPE_INFO, typeColumns, (*listing).types)
	return &hiveserver.TGetTypeInfoResp{Status: outcome, OperationHandle: done}, nil
}

// GetCatalogs lists none, as Hive's databases are JDBC's schemas.
func (c *connection) GetCatalogs(_ context.Context, r *hiveserver.TGetCatalogsReq) (*hiveserver.TGetCatalogsResp, error) {
	outcome, done := c.list(r.SessionHandle, hiveserver.TOperationType_GET_CATALOGS, "TABLE_CAT", func(*listing) error { return nil })
	return &hiveserver.TGetCatalogsResp{Status: outcome, OperationHandle: done}, nil
}

func (c *connection) GetSchemas(_ context.Context, r *hiveserver.TGetSchemasReq) (*hiveserver.TGetSchemasResp, error) {
	outcome, done := c.list(r.SessionHandle, hiveserver.TOperationType_GET_SCHEMAS, "TABLE_SCHEM TABLE_CATALOG", func(l *listing) error {
		return l.schemas(schemasLike(r.SchemaName))
	})
	return &hiveserver.TGetSchemasResp{Status: outcome, OperationHandle: done}, nil
}

func (c *connection) GetTableTypes(_ context.Context, r *hiveserver.TGetTableTypesReq) (*hiveserver.TGetTableTypesResp, error) {
	outcome, done := c.list(r.SessionHandle, hiveserver.TOperationType_GET_TABLE_TYPES, "TABLE_TYPE", (*listing).tableTypes)
	return &hiveserver.TGetTableTypesResp{Status: outcome, OperationHandle: done}, nil
}

func (c *connection) GetTables(_ context.Context, r *hiveserver.TGetTablesReq) (*hiveserver.TGetTablesResp, error) {
	outcome, done := c.list(r.SessionHandle, hiveserver.TOperationType_GET_TABLES, tableColumns, func(l *listing) error {
		return l.tables(schemasLike(r.SchemaName), like(r.TableName), r.TableTypes)
	})
	return &hiveserver.TGetTablesResp{Status: outcome, OperationHandle: done}, nil
}

func (c *connection) GetColumns(_ context.Context, r *hiveserver.TGetColumnsReq) (*hiveserver.TGetColumnsResp, error) {
	outcome, done := c.list(r.SessionHandle, hiveserver.TOperationType_GET_COLUMNS, columnColumns, func(l *listing) error {
		return l.columns(schemasLike(r.SchemaName), like(r.TableName), like(r.ColumnName))
	})
	return &hiveserver.TGetColumnsResp{Status: outcome, OperationHandle: done}, nil
}

func (c *connection) GetFunctions(_ context.Context, r *hiveserver.TGetFunctionsReq) (*hiveserver.TGetFunctionsResp, error) {
	outcome, done := c.list(r.SessionHandle, hiveserver.TOperationType_GET_FUNCTIONS, functionColumns, func(l *listing) error {
		return l.allFunctions(schemasLike(r.SchemaName), like(&r.FunctionName))
	})
	return &hiveserver.TGetFunctionsResp{Status: outcome, OperationHandle: done}, nil
}

func (c *connection) GetPrimaryKeys(_ context.Context, r *hiveserver.TGetPrimaryKeysReq) (*hiveserver.TGetPrimaryKeysResp, error) {
	outcome, done := c.list(r.SessionHandle, hiveserver.TOperationType_UNKNOWN, primaryKeyColumns, func(l *listing) error {
		return l.primaryKeys(named(r.SchemaName), named(r.TableName))
	})
	return &hiveserver.TGetPrimaryKeysResp{Status: outcome, OperationHandle: done}, nil
}

func (c *connection) GetCrossReference(_ context.Context, r *hiveserver.TGetCrossReferenceReq) (*hiveserver.TGetCrossReferenceResp, error) {
	outcome, done := c.list(r.SessionHandle, hiveserver.TOperationType_UNKNOWN, foreignKeyColumns, func(l *listing) error {
		return l.foreignKeys(named(r.ParentSchemaName), named(r.ParentTableName), named(r.ForeignSchemaName), named(r.ForeignTableName))
	})
	return &hiveserver.TGetCrossReferenceResp{Status: outcome, OperationHandle: done}, nil
}
